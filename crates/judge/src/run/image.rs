//! What an executable says about itself.

use object::{Object, ObjectSection, SectionKind};
use std::fs;
use std::path::Path;

/// How many bytes its global variables take. It is 0 for a file of any other kind.
pub fn declared_memory(executable: &Path) -> u64 {
    let bytes = fs::read(executable).unwrap_or_default();
    let Ok(image) = object::File::parse(&*bytes) else {
        return 0;
    };
    let variables = image.sections().filter(|section| {
        matches!(
            section.kind(),
            SectionKind::Data | SectionKind::UninitializedData
        )
    });
    variables.map(|section| section.size()).sum()
}
