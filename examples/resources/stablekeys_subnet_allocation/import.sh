terraform import stablekeys_subnet_allocation.vpc '{"app/a":"10.0.8.0/24","db/a":"10.0.3.0/26"}'
