@rem Judges a solution on test data, as its real judge would.
@"%~dp0.launch.cmd" judge %*
