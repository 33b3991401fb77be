; The Windows installer, for Inno Setup 6. build.py runs it if iscc is on PATH. It has not been tested.

[Setup]
AppName=corpusgui
AppVersion={#Version}
AppPublisher=The corpusgui authors
DefaultDirName={autopf}\corpusgui
DisableProgramGroupPage=yes
PrivilegesRequired=lowest
ArchitecturesInstallIn64BitMode=x64compatible
ChangesAssociations=yes
LicenseFile=..\LICENSE
UninstallDisplayIcon={app}\corpusguiw.exe

[InstallDelete]
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "..\dist\corpusgui\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\corpusgui"; Filename: "{app}\corpusguiw.exe"

[Registry]
Root: HKA; Subkey: "Software\Classes\corpusgui.corpus"; ValueType: string; ValueData: "Annotated corpus"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\corpusgui.corpus\DefaultIcon"; ValueType: string; ValueData: "{app}\corpusguiw.exe,0"
Root: HKA; Subkey: "Software\Classes\corpusgui.corpus\shell\open\command"; ValueType: string; ValueData: """{app}\corpusguiw.exe"" open ""%1"""
Root: HKA; Subkey: "Software\Classes\.conllu\OpenWithProgids"; ValueType: string; ValueName: "corpusgui.corpus"; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\.conll\OpenWithProgids"; ValueType: string; ValueName: "corpusgui.corpus"; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\.conllx\OpenWithProgids"; ValueType: string; ValueName: "corpusgui.corpus"; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\.cabocha\OpenWithProgids"; ValueType: string; ValueName: "corpusgui.corpus"; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\.knp\OpenWithProgids"; ValueType: string; ValueName: "corpusgui.corpus"; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\.juman\OpenWithProgids"; ValueType: string; ValueName: "corpusgui.corpus"; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\.jumanpp\OpenWithProgids"; ValueType: string; ValueName: "corpusgui.corpus"; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\.mecab\OpenWithProgids"; ValueType: string; ValueName: "corpusgui.corpus"; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\.chasen\OpenWithProgids"; ValueType: string; ValueName: "corpusgui.corpus"; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\.ptb\OpenWithProgids"; ValueType: string; ValueName: "corpusgui.corpus"; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\.mrg\OpenWithProgids"; ValueType: string; ValueName: "corpusgui.corpus"; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\.iob\OpenWithProgids"; ValueType: string; ValueName: "corpusgui.corpus"; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\.tei\OpenWithProgids"; ValueType: string; ValueName: "corpusgui.corpus"; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\.tiger\OpenWithProgids"; ValueType: string; ValueName: "corpusgui.corpus"; Flags: uninsdeletevalue
