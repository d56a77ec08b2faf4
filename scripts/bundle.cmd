@rem Prints a program as one source file, ready to submit.
@setlocal
@set "JUDGE_TOOL=bundle"
@set "JUDGE_PACKAGE=maintainers --no-default-features"
@"%~dp0.launch.cmd" %*
