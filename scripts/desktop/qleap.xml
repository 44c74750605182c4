<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-ql-microdrive">
    <comment>Sinclair QL microdrive cartridge</comment>
    <icon name="qleap"/>
    <glob pattern="*.mdv"/>
  </mime-type>
  <mime-type type="application/x-ql-disk">
    <comment>Sinclair QL disk</comment>
    <icon name="qleap"/>
    <!-- A claim on *.img would take every other kind of disk image too. -->
    <glob pattern="*.win"/>
    <magic>
      <match type="string" offset="0" value="QL5A"/>
      <match type="string" offset="0" value="QL5B"/>
      <match type="string" offset="0" value="QLWA"/>
    </magic>
  </mime-type>
  <mime-type type="application/x-qlpak">
    <comment>Sinclair QL package</comment>
    <sub-class-of type="application/zip"/>
    <icon name="qleap"/>
    <glob pattern="*.qlpak"/>
  </mime-type>
  <mime-type type="application/x-qleap-state">
    <comment>qleap save state</comment>
    <icon name="qleap"/>
    <glob pattern="*.qlstate"/>
  </mime-type>
</mime-info>
