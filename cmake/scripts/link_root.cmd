@echo off
rem Makes GAMESHIP_LINK a junction to GAMESHIP_ROOT. Without /s, rmdir removes only a junction or an empty folder.
rmdir "%GAMESHIP_LINK%" 2>nul
if not defined GAMESHIP_ROOT exit /b 0
if exist "%GAMESHIP_LINK%" exit /b 0
mklink /j "%GAMESHIP_LINK%" "%GAMESHIP_ROOT%"
