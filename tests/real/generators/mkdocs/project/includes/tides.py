# --8<-- [start:spring]
spring_range = high_water - low_water
# --8<-- [end:spring]
# --8<-- [start:neap]
days_between = 14.77
# --8<-- [end:neap]
