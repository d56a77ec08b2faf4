//! Windows: low integrity, no privilege, and a job that cannot log the user out.
//!
//! Such a process can still read, so `grade` also holds the contest's files: see [`crate::base::held`].

use super::Confinement;
use crate::base::words::{Phrase, phrase};
use crate::run::system;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::process::{Child, Command};
use std::{io, ptr};
use win32job::Job;
use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::Security::Authorization::{SE_FILE_OBJECT, SetSecurityInfo};
use windows_sys::Win32::Security::{self as security, SID, TOKEN_PRIVILEGES};
use windows_sys::Win32::System::JobObjects as jobs;
use windows_sys::Win32::System::Threading::OpenProcessToken;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Mechanism {
    LowIntegrity,
}

pub const MECHANISMS: &[Mechanism] = &[Mechanism::LowIntegrity];

pub const REMEDY: Phrase = phrase(
    "It takes Windows 10 or later, with the temporary folder (TEMP) on an NTFS disk",
    "需要 Windows 10 以上，并且临时文件夹（TEMP）在 NTFS 格式的磁盘上",
);

/// S-1-16-4096.
const LOW_INTEGRITY: SID = SID {
    Revision: 1,
    SubAuthorityCount: 1,
    IdentifierAuthority: security::SECURITY_MANDATORY_LABEL_AUTHORITY,
    SubAuthority: [0x1000],
};
const READ_CONTROL_AND_WRITE_OWNER: u32 = 0xa_0000;
/// Without this a folder cannot be opened.
const BACKUP_SEMANTICS: u32 = 0x200_0000;
const NO_WRITE_UP: u32 = 1;
const GROUP_INTEGRITY: u32 = 0x20;
/// The clipboard, other windows, the desktop, the system's settings, and logging out or shutting down.
const ALL_OF_THE_DESKTOP: u32 = 0xff;

impl Confinement {
    pub fn supervisor(&self) -> Result<Command> {
        Ok(Command::new(system::own_executable()?))
    }

    /// The supervisor calls this, and then [`Self::restrain`].
    pub fn command(&self, words: &[OsString]) -> Result<Command> {
        let Mechanism::LowIntegrity = self.mechanism;
        self.writable
            .iter()
            .try_for_each(|folder| open_to_low_integrity(folder))?;
        Ok(system::plain_command(words))
    }

    /// The child must not have run yet. What it starts inherits all this.
    #[expect(unsafe_code)]
    pub fn restrain(&self, child: &Child, job: &Job) -> io::Result<()> {
        let rights = security::TOKEN_QUERY
            | security::TOKEN_ADJUST_DEFAULT
            | security::TOKEN_ADJUST_PRIVILEGES;
        let limits = jobs::JOBOBJECT_BASIC_UI_RESTRICTIONS {
            UIRestrictionsClass: ALL_OF_THE_DESKTOP,
        };
        let (mut token, mut low) = (ptr::null_mut(), LOW_INTEGRITY);
        let label = security::TOKEN_MANDATORY_LABEL {
            Label: security::SID_AND_ATTRIBUTES {
                Sid: (&raw mut low).cast(),
                Attributes: GROUP_INTEGRITY,
            },
        };
        // SAFETY: `child` and `job` keep their handles open, and each pointer is to a living value of the size given.
        unsafe {
            check(jobs::SetInformationJobObject(
                job.handle() as HANDLE,
                jobs::JobObjectBasicUIRestrictions,
                (&raw const limits).cast(),
                size_of_val(&limits) as u32,
            ))?;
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
    let (token, mut size) = (token.as_raw_handle(), 0);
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
#[expect(unsafe_code)]
fn open_to_low_integrity(folder: &OsStr) -> io::Result<()> {
    let folder = File::options()
        .access_mode(READ_CONTROL_AND_WRITE_OWNER)
        .custom_flags(BACKUP_SEMANTICS)
        .open(folder)?;
    let (mut room, mut low) = ([0_u32; 16], LOW_INTEGRITY);
    let (size, labels) = (size_of_val(&room) as u32, room.as_mut_ptr().cast());
    let inherited = security::OBJECT_INHERIT_ACE | security::CONTAINER_INHERIT_ACE;
    // SAFETY: the list has as much room as the first call is told, and `folder` keeps its handle open.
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
            NO_WRITE_UP,
            (&raw mut low).cast(),
        ))?;
        let nobody = ptr::null_mut();
        SetSecurityInfo(
            folder.as_raw_handle(),
            SE_FILE_OBJECT,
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
