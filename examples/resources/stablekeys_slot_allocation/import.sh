terraform import stablekeys_slot_allocation.tables '[1,0]'
