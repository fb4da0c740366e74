for env in dev staging prod; do
  terraform init -reconfigure -backend-config="$env.tfbackend"
  stablekeys moves --out "moves/$env.tf" -- -var-file="$env.tfvars"
done
