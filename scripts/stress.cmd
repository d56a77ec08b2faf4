@rem Finds a small input that a solution gets wrong.
@"%~dp0.launch.cmd" stress %*
