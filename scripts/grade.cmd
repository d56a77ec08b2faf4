@rem Marks a class's solutions.
@"%~dp0.launch.cmd" grade %*
