//! From a failure to its explanation, and faults that pass by luck. No verdict depends on it.

mod bounds;
mod causes;
mod checks;
mod endless;
mod explanation;
mod failures;
mod faults;
mod finding;
mod forms;
pub mod habits;
mod inquiry;
mod knowledge;
mod lead;
mod memory;
mod observation;
mod patterns;
mod repeats;
pub mod shrink;
mod sizes;
mod trial;
mod unread;
mod unset;
mod warnings;

pub use checks::{Check, Examiner, Fault};
pub use explanation::{Certainty, Explanation, Place, Role};
pub use failures::{InputOrigin, JudgedCase, Runs};
pub use finding::{Diagnosis, Witness};
pub use inquiry::with_sound_reading;
pub use knowledge::{Knowledge, Pattern, Picture, Shows};
