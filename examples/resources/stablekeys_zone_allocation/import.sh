terraform import stablekeys_zone_allocation.cluster '{"node-1":"b","node-2":"b","node-3":"a"}'
