<target version="1.0">
  <architecture>m68k:68008</architecture>
  <feature name="org.gnu.gdb.m68k.core">
    <reg name="d0" bitsize="32"/>
    <reg name="d1" bitsize="32"/>
    <reg name="d2" bitsize="32"/>
    <reg name="d3" bitsize="32"/>
    <reg name="d4" bitsize="32"/>
    <reg name="d5" bitsize="32"/>
    <reg name="d6" bitsize="32"/>
    <reg name="d7" bitsize="32"/>
    <reg name="a0" bitsize="32" type="data_ptr"/>
    <reg name="a1" bitsize="32" type="data_ptr"/>
    <reg name="a2" bitsize="32" type="data_ptr"/>
    <reg name="a3" bitsize="32" type="data_ptr"/>
    <reg name="a4" bitsize="32" type="data_ptr"/>
    <reg name="a5" bitsize="32" type="data_ptr"/>
    <reg name="fp" bitsize="32" type="data_ptr"/>
    <reg name="sp" bitsize="32" type="data_ptr"/>
    <reg name="ps" bitsize="32"/>
    <reg name="pc" bitsize="32" type="code_ptr"/>
  </feature>
</target>
