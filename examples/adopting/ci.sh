set -e
terraform init -input=false
terraform plan -input=false -out=tfplan
stablekeys check --plan tfplan
