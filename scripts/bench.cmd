@rem Measures the submissions beside plain C.
@"%~dp0.launch.cmd" bench %*
