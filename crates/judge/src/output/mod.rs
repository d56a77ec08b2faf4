//! The files that the commands write for the user. None that the user has changed is lost.

pub mod cases;
mod earlier;
pub mod guard;
pub mod marks_folder;
pub mod pupil_files;
pub mod settings_file;
pub mod sheet;
