@rem Measures the submissions beside plain C.
@setlocal
@set "JUDGE_TOOL=bench"
@set "JUDGE_PACKAGE=maintainers"
@"%~dp0.launch.cmd" %*
