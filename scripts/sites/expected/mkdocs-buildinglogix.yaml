docs/examples.md: complete not_checked@12 not_checked@16 not_checked@20 not_checked@29 not_checked@45 not_checked@67 not_checked@89
docs/examples/Dashboards/ahu_cool_performance.md: complete not_checked@11
docs/examples/Dashboards/campus_utl.md: complete not_checked@10
docs/examples/Dashboards/rtu_dash_ex.md: complete not_checked@11
docs/examples/Data Service/grafanaDataService.md: incomplete code_altered@191 structure_changed@201 structure_changed@244 structure_changed@249 structure_changed@257
docs/examples/Data Visualization/VAV_network.md: complete not_checked@12
docs/examples/Data Visualization/mapenergychart.md: complete not_checked@8
docs/examples/LLM Integration/LLM.md: complete structure_changed@13
docs/getting-started.md: complete not_checked@24 not_checked@52 not_checked@56 not_checked@62
docs/reference.md: complete not_checked@60 structure_changed@74 not_checked@208 not_checked@254 not_checked@259 not_checked@285 not_checked@295 not_checked@500
