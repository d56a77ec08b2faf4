//! The files that the commands write for the user. None that the user has changed is lost.

pub mod cases;
pub mod csv_file;
mod earlier;
pub mod held_files;
pub mod marks_folder;
pub mod pupil_files;
pub mod settings_file;
