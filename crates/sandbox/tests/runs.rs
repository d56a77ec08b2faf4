//! What a command is held to. Each of these stops by itself.
#![cfg(target_os = "linux")]

use sandbox::{Confinement, End, Ending, Job, MECHANISMS, Mechanism, Scratch, Shared, Trial};
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::{env, fs};

const MIB: u64 = 1 << 20;
const SUPERVISOR: &str = env!("CARGO_BIN_EXE_supervisor");

fn run(mechanism: Option<Mechanism>, shared: &Shared, script: &str) -> Ending {
    let scratch = Scratch::new().unwrap();
    let folder = scratch.path();
    let mut job = Job::new(
        ["/bin/sh", "-c", script].map(Into::into).into(),
        folder,
        folder,
    );
    job.supervisor = Some(SUPERVISOR.into());
    job.confinement =
        mechanism.map(|mechanism| Confinement::new(mechanism, shared, &[], &[folder]));
    job.memory = 100 * MIB;
    job.limits.file_size = 4 * MIB;
    let path = ("PATH".into(), "/usr/bin:/bin".into());
    job.run(b"", vec![path], &AtomicBool::new(false)).unwrap()
}

fn system() -> Shared {
    Shared::new(&[], &[], &[])
}

fn passes_trial(mechanism: Mechanism) -> bool {
    let trial = Trial {
        mechanism,
        place: &env::temp_dir(),
        shared: &system(),
        variables: Vec::new(),
        supervisor: Some(SUPERVISOR.into()),
    };
    trial.run(&AtomicBool::new(false)).unwrap().is_none()
}

fn usual() -> Option<Mechanism> {
    let found = MECHANISMS
        .iter()
        .copied()
        .find(|&mechanism| passes_trial(mechanism));
    Some(found.expect("this machine can confine"))
}

fn limits_count_for_the_whole_run(mechanism: Option<Mechanism>) {
    let run = |script: String| run(mechanism, &system(), &script);
    let times =
        |count: u32, command: &str| format!("for i in $(seq {count}); do {command} done; wait");

    let writing = "mkdir $i; head -c 1000000 /dev/zero > $i/file;";
    assert!(!run(times(3, writing)).flooded);
    assert!(run(times(9, writing)).flooded);
    assert!(run(times(2000, ": > $i;")).flooded);

    // `tail` keeps a line that has no end.
    let holding = "(head -c 30000000 /dev/zero; sleep 1) | tail -n 1 > /dev/null &";
    assert!(run(times(1, holding)).cost.memory < 100 * MIB);
    assert!(run(times(6, holding)).cost.memory > 100 * MIB);

    assert_eq!(run(times(20, "sleep 0.2 &")).end, End::Status(0));
    assert_eq!(run(times(100, "sleep 2 &")).end, End::TooManyProcesses);
    assert_eq!(
        run(times(100, "sleep 2 &").replace("wait", "")).end,
        End::TooManyProcesses
    );
}

#[test]
fn a_runaway_is_stopped() {
    limits_count_for_the_whole_run(usual());
}

#[test]
#[ignore = "needs bubblewrap"]
fn bubblewrap_stops_a_runaway_and_one_that_ends_its_supervisor() {
    limits_count_for_the_whole_run(Some(Mechanism::Bubblewrap));
    let ending = run(
        Some(Mechanism::Bubblewrap),
        &system(),
        "kill $PPID; sleep 2",
    );
    assert_eq!(ending.end, End::SupervisorEnded);
}

#[test]
fn a_supervisor_that_is_ended_is_no_error() {
    for signal in ["TERM", "KILL"] {
        let ending = run(
            None,
            &system(),
            &format!("kill -{signal} $PPID; exec sleep 2"),
        );
        assert_eq!(ending.end, End::SupervisorEnded, "{signal}");
    }
}

#[test]
fn what_is_private_stays_closed_though_it_is_made_later() {
    let tools = tempfile::tempdir().unwrap();
    let [open, later] = ["open", "later"].map(|name| tools.path().join(name));
    fs::write(&open, "1").unwrap();
    let shared = Shared::new(&[tools.path().into()], &[], std::slice::from_ref(&later));
    fs::write(&later, "2").unwrap();
    let read = |mechanism, path: &Path| {
        run(mechanism, &shared, &format!("cat '{}'", path.display())).stdout
    };
    assert_eq!(read(usual(), &open), b"1");
    assert_eq!(read(usual(), &later), b"");
    assert_eq!(read(None, &later), b"2");
}
