//! Windows: low integrity, no privilege, and a job that cannot log the user out.
//!
//! Such a process can still read, so the caller must hold what is secret: see [`crate::open_exclusively`].

use super::Confinement;
use crate::error::Error;
use crate::host;
use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::path::Path;
use std::process::{Child, Command};
use std::{io, ptr};
use win32job::Job;
use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::Security::Authorization::{
    SE_FILE_OBJECT, SE_KERNEL_OBJECT, SE_OBJECT_TYPE, SetSecurityInfo,
};
use windows_sys::Win32::Security::{self as security, SID, TOKEN_PRIVILEGES};
use windows_sys::Win32::System::JobObjects as jobs;
use windows_sys::Win32::System::Threading::{
    GetCurrentProcess, OpenProcess, OpenProcessToken, PROCESS_TERMINATE, TerminateProcess,
};

/// A way to confine a command on this system.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Mechanism {
    /// With no privileges, in a job.
    LowIntegrity,
}

/// In the order in which to try them.
pub const MECHANISMS: &[Mechanism] = &[Mechanism::LowIntegrity];

/// S-1-16-4096.
const LOW_INTEGRITY: SID = SID {
    Revision: 1,
    SubAuthorityCount: 1,
    IdentifierAuthority: security::SECURITY_MANDATORY_LABEL_AUTHORITY,
    SubAuthority: [0x1000],
};
/// S-1-16-8192.
const MEDIUM_INTEGRITY: SID = SID {
    SubAuthority: [0x2000],
    ..LOW_INTEGRITY
};
const NO_WRITE_UP: u32 = 1;
const NO_READ_WRITE_OR_EXECUTE_UP: u32 = 7;
const GROUP_INTEGRITY: u32 = 0x20;
/// The clipboard, other windows, the desktop, the system's settings, and logging out or shutting down.
const ALL_OF_THE_DESKTOP: u32 = 0xff;

impl Confinement {
    /// From now on no confined command can end this process.
    pub(crate) fn supervisor(&self, executable: &Path) -> Result<Command, Error> {
        shield_this_process()?;
        Ok(Command::new(executable))
    }

    /// The supervisor calls this, and then [`Self::restrain`].
    pub(crate) fn command(&self, words: &[OsString]) -> io::Result<Command> {
        let Mechanism::LowIntegrity = self.mechanism;
        shield_this_process()?;
        for folder in &self.rights.writable {
            open_to_low_integrity(folder.as_ref())?;
        }
        Ok(host::plain_command(words))
    }

    /// Puts a child that has not run yet into the job. What it starts inherits all this.
    pub(crate) fn restrain(&self, child: &Child, job: &Job) -> io::Result<()> {
        lower_token(child)?;
        let join = || job.assign_process(child.as_raw_handle() as isize);
        restrict_desktop(job, ALL_OF_THE_DESKTOP)?;
        if join().is_err() {
            // Such a job may not nest in another, and an editor or a terminal may have put us in one.
            restrict_desktop(job, 0)?;
            join()?;
        }
        Ok(())
    }
}

#[expect(unsafe_code)]
fn restrict_desktop(job: &Job, restrictions: u32) -> io::Result<()> {
    let limits = jobs::JOBOBJECT_BASIC_UI_RESTRICTIONS {
        UIRestrictionsClass: restrictions,
    };
    // SAFETY: `job` keeps its handle open, and the pointer is to a living value of the size given.
    check(unsafe {
        jobs::SetInformationJobObject(
            job.handle() as HANDLE,
            jobs::JobObjectBasicUIRestrictions,
            (&raw const limits).cast(),
            size_of_val(&limits) as u32,
        )
    })
}

#[expect(unsafe_code)]
fn lower_token(child: &Child) -> io::Result<()> {
    let rights =
        security::TOKEN_QUERY | security::TOKEN_ADJUST_DEFAULT | security::TOKEN_ADJUST_PRIVILEGES;
    let mut token = ptr::null_mut();
    let mut low = LOW_INTEGRITY;
    let label = security::TOKEN_MANDATORY_LABEL {
        Label: security::SID_AND_ATTRIBUTES {
            Sid: (&raw mut low).cast(),
            Attributes: GROUP_INTEGRITY,
        },
    };
    // SAFETY: `child` keeps its handle open, and each pointer is to a living value of the size given.
    unsafe {
        check(OpenProcessToken(child.as_raw_handle(), rights, &mut token))?;
        let owned = OwnedHandle::from_raw_handle(token);
        remove_privileges(&owned)?;
        let size = size_of_val(&label) + size_of::<SID>();
        check(security::SetTokenInformation(
            token,
            security::TokenIntegrityLevel,
            (&raw const label).cast(),
            size as u32,
        ))
    }
}

/// The right to end a process counts as one to execute it, which the usual label leaves to all.
#[expect(unsafe_code)]
pub fn shield_this_process() -> io::Result<()> {
    // SAFETY: this call takes no pointers.
    let process = unsafe { GetCurrentProcess() };
    label(
        process,
        SE_KERNEL_OBJECT,
        MEDIUM_INTEGRITY,
        NO_READ_WRITE_OR_EXECUTE_UP,
        0,
    )
}

/// For the trial, which looks at that process afterwards.
#[expect(unsafe_code)]
pub fn try_to_end(process: u32) {
    // SAFETY: neither call takes a pointer, and the second fails harmlessly if the first did.
    unsafe { TerminateProcess(OpenProcess(PROCESS_TERMINATE, 0, process), 1) };
}

/// Shutting down is one of them. Only the right to pass through a folder stays, which every path needs.
#[expect(unsafe_code)]
fn remove_privileges(token: &OwnedHandle) -> io::Result<()> {
    const CHANGE_NOTIFY: u32 = 23;
    /// A `TOKEN_PRIVILEGES` with room for all that there are.
    #[repr(C)]
    struct List {
        count: u32,
        all: [security::LUID_AND_ATTRIBUTES; 64],
    }
    let token = token.as_raw_handle();
    let mut size = 0;
    let mut list = List {
        count: 0,
        all: [Default::default(); 64],
    };
    // SAFETY: the list has as much room as the call is told.
    check(unsafe {
        security::GetTokenInformation(
            token,
            security::TokenPrivileges,
            (&raw mut list).cast(),
            size_of::<List>() as u32,
            &mut size,
        )
    })?;
    for privilege in list
        .all
        .iter_mut()
        .filter(|privilege| privilege.Luid.LowPart != CHANGE_NOTIFY)
    {
        privilege.Attributes = security::SE_PRIVILEGE_REMOVED;
    }
    let list = (&raw const list).cast::<TOKEN_PRIVILEGES>();
    // SAFETY: the list has as many as it says, and nothing is asked back.
    check(unsafe {
        security::AdjustTokenPrivileges(token, 0, list, 0, ptr::null_mut(), ptr::null_mut())
    })
}

/// Labels a folder and all that is in it, so that a process of low integrity can write there.
fn open_to_low_integrity(folder: &Path) -> io::Result<()> {
    let folder = host::open_for_labelling(folder)?;
    let inherited = security::OBJECT_INHERIT_ACE | security::CONTAINER_INHERIT_ACE;
    label(
        folder.as_raw_handle(),
        SE_FILE_OBJECT,
        LOW_INTEGRITY,
        NO_WRITE_UP,
        inherited,
    )
}

/// The caller keeps `object` open.
#[expect(unsafe_code)]
fn label(
    object: HANDLE,
    kind: SE_OBJECT_TYPE,
    mut level: SID,
    policy: u32,
    inherited: u32,
) -> io::Result<()> {
    let mut room = [0_u32; 16];
    let size = size_of_val(&room) as u32;
    let labels = room.as_mut_ptr().cast();
    // SAFETY: the list has as much room as the first call is told.
    let error = unsafe {
        check(security::InitializeAcl(
            labels,
            size,
            security::ACL_REVISION,
        ))?;
        check(security::AddMandatoryAce(
            labels,
            security::ACL_REVISION,
            inherited,
            policy,
            (&raw mut level).cast(),
        ))?;
        let nobody = ptr::null_mut();
        SetSecurityInfo(
            object,
            kind,
            security::LABEL_SECURITY_INFORMATION,
            nobody,
            nobody,
            ptr::null(),
            labels,
        )
    };
    match error {
        0 => Ok(()),
        _ => Err(io::Error::from_raw_os_error(error.cast_signed())),
    }
}

fn check(succeeded: i32) -> io::Result<()> {
    match succeeded {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}
