mod input;
mod oracle;
mod submission;

program!("noip-mine", "../../../../noip-mine/src/main.rs");
