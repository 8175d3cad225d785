"""From files to a new generation of the index, without ever harming the current one."""
