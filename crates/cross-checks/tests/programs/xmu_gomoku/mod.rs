mod input;
mod oracle;
mod submission;

program!("xmu-gomoku", "../../../../xmu-gomoku/src/main.rs");
