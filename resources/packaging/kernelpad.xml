<?xml version="1.0" encoding="UTF-8"?>
<!-- The shared database already knows *.cl as text/x-opencl-src. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-kernelpad-setup">
    <comment>Kernelpad setup</comment>
    <sub-class-of type="application/toml"/>
    <icon name="kernelpad"/>
    <glob pattern="*.run.toml" weight="60"/>
  </mime-type>
</mime-info>
