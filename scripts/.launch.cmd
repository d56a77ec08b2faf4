@echo off
rem Builds the tool for a script if need be, and runs it in the caller's folder.
setlocal DisableDelayedExpansion
rem Cargo runs in the checkout, away from the settings and the toolchain of the caller's own project.
pushd "%~dp0.."
if not exist Cargo.toml exit /b 2
set "CARGO_MANIFEST_DIR=%CD%\crates\judge"
if not defined CARGO_TARGET_DIR set "CARGO_TARGET_DIR=target"
if not defined JUDGE_TOOL set "JUDGE_TOOL=judge"
if not defined JUDGE_PACKAGE set "JUDGE_PACKAGE=judge"
for %%F in ("%CARGO_TARGET_DIR%\debug\%JUDGE_TOOL%.exe") do set "JUDGE_TOOLS=%%~fF"
set "JUDGE_BY_SCRIPT=1"
set "JUDGE_CARGO="
for %%C in (cargo.exe cargo.cmd cargo.bat) do if not "%%~$PATH:C"=="" set "JUDGE_CARGO=found"
if not defined JUDGE_CARGO echo error: the scripts need cargo. Install Rust 1.88 or newer from https://rustup.rs, or use a ready-made judge.exe: see the README. 1>&2
if not defined JUDGE_CARGO exit /b 2
if not exist "%JUDGE_TOOLS%" echo Building the tools, once... 1>&2
rem RUSTC is the compiler for submissions, and may be too old for the tools.
set "JUDGE_RUSTC=%RUSTC%"
set "RUSTC="
call cargo build --quiet --package %JUDGE_PACKAGE% --bin %JUDGE_TOOL%
set "JUDGE_BUILT=%ERRORLEVEL%"
popd
if not "%JUDGE_BUILT%"=="0" exit /b 2
if not exist "%JUDGE_TOOLS%" exit /b 2
set "RUSTC=%JUDGE_RUSTC%"
"%JUDGE_TOOLS%" %*
exit /b %ERRORLEVEL%
