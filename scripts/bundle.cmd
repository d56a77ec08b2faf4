@rem Prints a program as one source file, ready to submit.
@"%~dp0.launch.cmd" bundle %*
