//go:build real

package integration

import "testing"

func TestRoutesStayWhenAnotherModulesTablesChange(t *testing.T) {
	t.Parallel()
	moto := startMoto(t)
	w := newWorkspace(t, "routes-over-ids", map[string]string{
		"TF_VAR_endpoint": moto, "AWS_ENDPOINT_URL": moto, "AWS_EC2_METADATA_DISABLED": "true",
	})
	const (
		table = "module.network.aws_route_table.this"
		route = "aws_route.internet"
		slots = "stablekeys_slot_allocation.tables"
	)
	w.change(create.each("module.network.aws_vpc.this module.network.aws_internet_gateway.this "+slots),
		create.each(table, "b", "c"), create.each(route, "0", "1"))

	w.write("terraform.tfvars", `zones = ["a", "b", "c"]`)
	w.change(update.each(slots), create.each(table, "a"), create.each(route, "2"))

	w.write("terraform.tfvars", `zones = ["a", "c"]`)
	w.change(update.each(slots), action("delete").each(table, "b"), action("delete").each(route, "0"))
}
