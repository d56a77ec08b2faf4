//! From a failure to its explanation, and faults that pass by luck. No verdict depends on it.

mod blanks;
mod bounds;
mod causes;
mod checks;
mod endless;
mod explanation;
mod failures;
mod faults;
mod file_names;
mod forms;
pub mod habits;
mod inquiry;
mod knowledge;
mod observation;
mod patterns;
mod repeats;
pub mod shrink;
mod sizes;
mod trial;
mod unread;
mod unset;
mod warnings;

pub use blanks::with_sound_reading;
pub use checks::{Check, Examiner, Fault};
pub use explanation::{Certainty, Explanation, Place};
pub use failures::{JudgedCase, Origin, Runs};
pub use inquiry::{Diagnosis, Witness};
pub use knowledge::{Knowledge, Pattern, Picture, Shows};
