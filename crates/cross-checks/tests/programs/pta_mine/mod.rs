mod input;
mod oracle;
mod submission;

program!("pta-mine", "../../../../pta-mine/src/main.rs");
