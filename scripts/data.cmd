@rem Checks test data, or makes it.
@"%~dp0.launch.cmd" data %*
