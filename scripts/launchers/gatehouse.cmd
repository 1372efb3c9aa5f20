@echo off
rem The gatehouse command of the packaged app, for Windows.
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\..\Gatehouse.exe" "%~dp0..\app\dist\gatehouse.cjs" %*
exit /b %ERRORLEVEL%
