terraform import stablekeys_number_allocation.priority '{"ssh":200,"https":300,"deny-rest":4000}'
