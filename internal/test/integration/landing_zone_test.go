//go:build real

package integration

import (
	"net/netip"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const yaml = "landing-zone.yaml"

// The resources that share their keys.
const (
	perVPC     = "aws_vpc.this aws_network_acl.this stablekeys_subnet_allocation.ipv4 stablekeys_number_allocation.acl"
	perSubnet  = "aws_subnet.this aws_route_table.this aws_route_table_association.this aws_network_acl_association.this stablekeys_host_allocation.subnet"
	perPublic  = "aws_eip.nat aws_nat_gateway.this aws_route.internet"
	perService = "aws_security_group.this aws_vpc_security_group_egress_rule.this stablekeys_zone_allocation.service"
	perWebHost = "aws_network_interface.host aws_lb_target_group_attachment.this"
	// withSubnet is what AWS replaces when it replaces a subnet, less the hosts.
	withSubnet = "aws_subnet.this aws_route_table_association.this aws_network_acl_association.this"
)

// Each step starts from what the one before left, so the first that fails ends the year.
func TestLandingZoneThroughAYear(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, "landing-zone", onMoto(t))
	for _, step := range []struct {
		name string
		run  func(workspace)
	}{
		{"build it", build},
		{"add a zone", addZone},
		{"insert a rule", insertRule},
		{"grow a tier", growTier},
		{"add a secondary range", addRange},
		{"rename a spoke", renameSpoke},
		{"re-address a spoke", readdressSpoke},
		{"misspell an attribute", misspell},
		{"plan dual stack", planDualStack},
	} {
		if !t.Run(step.name, func(t *testing.T) { step.run(w.in(t)) }) {
			return
		}
	}
}

// zoned gives the keys of a tier's subnets in these zones, each of which is one letter.
func zoned(tier, zones string) []string {
	return prefixed(tier+"/", strings.Split(zones, "")...)
}

func prefixed(prefix string, keys ...string) []string {
	var all []string
	for _, key := range keys {
		all = append(all, prefix+key)
	}
	return all
}

// toHub gives the keys of the routes from these subnets to the hub.
func toHub(subnets ...string) []string {
	var keys []string
	for _, subnet := range subnets {
		keys = append(keys, subnet+" to hub/main")
	}
	return keys
}

// fromHub gives the keys of the routes to a range from the hub's subnets, when the edge is in these zones.
func fromHub(to, zones string) []string {
	return prefixed(to+" from ", append(zoned("hub/edge", zones), "hub/tools/a")...)
}

func webHosts(numbers string) []string {
	return prefixed("customer_checkout/web-", strings.Split(numbers, "")...)
}

func build(w workspace) {
	public := slices.Concat(zoned("hub/edge", "ab"), zoned("shop/edge", "ab"))
	spokeSubnets := slices.Concat(zoned("shop/edge", "ab"), zoned("shop/app", "ab"), zoned("data/db", "ab"))
	p := w.change(
		create.each("stablekeys_subnet_allocation.supernet"),
		create.each(perVPC, "hub", "shop", "data"),
		create.each(perSubnet, slices.Concat(zoned("hub/edge", "ab"), zoned("hub/tools", "a"), spokeSubnets)...),
		create.each("aws_internet_gateway.this", "hub", "shop"),
		create.each(perPublic, public...),
		create.each("aws_route.nat", "hub/tools/a", "shop/app/a", "shop/app/b"),
		create.each("aws_vpc_peering_connection.hub", "shop", "data"),
		create.each("aws_route.peer", slices.Concat(toHub(spokeSubnets...), fromHub("shop/main", "ab"), fromHub("data/main", "ab"))...),
		create.each("aws_network_acl_rule.this", "hub/in", "hub/out", "shop/in", "shop/out", "data/in", "data/out"),
		create.each(perService, "bastion", "customer_checkout", "warehouse"),
		create.each("aws_vpc_security_group_ingress_rule.this", "bastion/ssh/cidrs/198.51.100.0/24",
			"customer_checkout/http/cidrs/10.0.0.0/16", "customer_checkout/ssh/services/bastion",
			"warehouse/sql/services/bastion", "warehouse/sql/services/warehouse"),
		create.each("aws_network_interface.host", "bastion/jump", "warehouse/primary", "warehouse/standby"),
		create.each(perWebHost, webHosts("123")...),
		create.each("aws_lb_target_group.this", "customer_checkout"),
	)

	// The picture in the example's README shows what the first plan gives.
	picture := read(w.t, filepath.Join(w.dir, "README.md"))
	for _, instance := range p.Instances {
		switch resource, _, _ := strings.Cut(instance.Address, "["); resource {
		case "aws_vpc.this", "aws_subnet.this":
			says(w.t, picture, w.text(p, instance.Address, "cidr_block"))
		}
	}
	w.shows(p, `aws_subnet.this["shop/app/b"]`, "cidr_block", `"10.0.18.0/24"`)
	w.shows(p, `aws_network_interface.host["customer_checkout/web-2"]`, "private_ips", `["10.0.18.4"]`)
	w.shows(p, `aws_network_interface.host["customer_checkout/web-3"]`, "private_ips", `["10.0.16.5"]`)
	w.shows(p, `aws_lb_target_group.this["customer_checkout"]`, "name", `"example-landing-zone-cust-f5214e"`)
}

func addZone(w workspace) {
	const table = `aws_route_table.this["hub/edge/a"]`
	w.edit(yaml, "zones: [a, b]", "zones: [a, b, c]")
	w.edit(yaml, "[web-1,", "[web-0, web-1,")

	// The commands that do not make the new instances work while those are pending.
	w.run("plan", "-refresh-only")
	targeted := w.plan(`-target=aws_subnet.this["shop/app/c"]`, "-target="+table)
	w.does(targeted, create.each("aws_subnet.this", "shop/app/c"), update.each("stablekeys_subnet_allocation.ipv4", "hub", "shop", "data"))
	w.run("state", "rm", table)
	w.run("import", table, w.text(targeted, table, "id"))

	p := w.change(
		update.each("stablekeys_subnet_allocation.ipv4", "hub", "shop", "data"),
		update.each("stablekeys_zone_allocation.service", "customer_checkout", "warehouse"),
		create.each(perSubnet, "hub/edge/c", "shop/edge/c", "shop/app/c", "data/db/c"),
		create.each(perPublic, "hub/edge/c", "shop/edge/c"),
		create.each("aws_route.nat", "shop/app/c"),
		create.each("aws_route.peer", toHub("shop/edge/c", "shop/app/c", "data/db/c")...),
		create.each("aws_route.peer", "shop/main from hub/edge/c", "data/main from hub/edge/c"),
		create.each(perWebHost, webHosts("0")...),
	)
	w.shows(p, `aws_subnet.this["shop/app/c"]`, "cidr_block", `"10.0.22.0/24"`)
	w.shows(p, `aws_network_interface.host["customer_checkout/web-0"]`, "private_ips", `["10.0.22.4"]`)
}

func insertRule(w workspace) {
	const next = "      - { name: out, action: allow, cidr: 10.0.0.0/16"
	w.edit(yaml, next, "      - { name: not-to-shop, action: deny, cidr: 10.0.16.0/20, egress: true }\n"+next)
	w.edit(yaml, "cidrs: [198.51.100.0/24]", "cidrs: [192.0.2.0/24, 198.51.100.0/24]")
	p := w.change(
		update.each("stablekeys_number_allocation.acl", "data"),
		create.each("aws_network_acl_rule.this", "data/not-to-shop"),
		create.each("aws_vpc_security_group_ingress_rule.this", "bastion/ssh/cidrs/192.0.2.0/24"),
	)
	for rule, number := range map[string]string{"in": "110", "not-to-shop": "115", "out": "120"} {
		w.shows(p, `aws_network_acl_rule.this["data/`+rule+`"]`, "rule_number", number)
	}

	// This is the first plan that knows the ids of the new zone, so it can show where each route leads.
	for private, public := range map[string]string{
		"hub/tools/a": "hub/edge/a", "shop/app/a": "shop/edge/a", "shop/app/b": "shop/edge/b", "shop/app/c": "shop/edge/c",
	} {
		w.shows(p, `aws_route.nat["`+private+`"]`, "nat_gateway_id", `"`+w.text(p, `aws_nat_gateway.this["`+public+`"]`, "id")+`"`)
	}
}

// AWS replaces a subnet that grows, and the interfaces in it. But no address changes, so the targets stay.
func growTier(w workspace) {
	w.edit(yaml, "app: {}", "app: { size: 23 }")
	p := w.change(
		update.each("stablekeys_subnet_allocation.ipv4", "shop"),
		update.each("stablekeys_host_allocation.subnet", zoned("shop/app", "abc")...),
		replace.each(withSubnet, zoned("shop/app", "abc")...),
		replace.each("aws_network_interface.host", webHosts("0123")...),
	)
	w.shows(p, `aws_subnet.this["shop/app/b"]`, "cidr_block", `"10.0.18.0/23"`)
	w.shows(p, `aws_network_interface.host["customer_checkout/web-2"]`, "private_ips", `["10.0.18.4"]`)
}

func addRange(w workspace) {
	w.edit(yaml, "db: { size: 26 }", "db: { size: 26 }\n      lake: { size: 22, zones: [a] }")
	w.refuses(`"lake/a"`, "plan")

	w.edit(yaml, "ranges: { main: 22 }", "ranges: { main: 22, more: 21 }")
	p := w.change(
		update.each("stablekeys_subnet_allocation.supernet"),
		update.each("stablekeys_subnet_allocation.ipv4", "data"),
		create.each("aws_vpc_ipv4_cidr_block_association.this", "data/more"),
		create.each(perSubnet, "data/lake/a"),
		create.each("aws_route.peer", slices.Concat(toHub("data/lake/a"), fromHub("data/more", "abc"))...),
	)
	w.shows(p, `aws_vpc_ipv4_cidr_block_association.this["data/more"]`, "cidr_block", `"10.0.40.0/21"`)
	w.shows(p, `aws_subnet.this["data/lake/a"]`, "cidr_block", `"10.0.40.0/22"`)
}

var storeSubnets = slices.Concat(zoned("store/edge", "abc"), zoned("store/app", "abc"))

// Only the tags that hold the name change.
func renameSpoke(w workspace) {
	w.edit(yaml, "  shop:\n", "  store:\n")
	w.edit(yaml, "tier: shop/app", "tier: store/app")
	w.moves("--rename", "shop=store")
	p := w.change(
		update.each("stablekeys_subnet_allocation.supernet"),
		update.each("aws_vpc.this", "store"),
		update.each("aws_subnet.this", storeSubnets...),
	)
	for _, instance := range p.Instances {
		if strings.Contains(instance.Address, `["store`) && instance.PreviousAddress != strings.Replace(instance.Address, "store", "shop", 1) {
			w.t.Errorf("%s was %q", instance.Address, instance.PreviousAddress)
		}
	}
	w.remove("moved_this_state.tf")
}

// Everything in the spoke is replaced, and so are the hub's routes to it.
func readdressSpoke(w workspace) {
	w.edit(yaml, "  store:\n", "  store:\n    cidr: 10.0.128.0/20\n")
	w.refuses("allow_readdress", "plan")

	w.edit(yaml, "  store:\n", "  store:\n    readdress: true\n")
	p := w.change(
		update.each("stablekeys_subnet_allocation.supernet"),
		update.each("stablekeys_subnet_allocation.ipv4", "store"),
		update.each("stablekeys_host_allocation.subnet", storeSubnets...),
		replace.each("aws_vpc.this aws_network_acl.this aws_internet_gateway.this aws_vpc_peering_connection.hub", "store"),
		replace.each(withSubnet+" aws_route_table.this", storeSubnets...),
		replace.each(perPublic, zoned("store/edge", "abc")...),
		replace.each("aws_route.nat", zoned("store/app", "abc")...),
		replace.each("aws_route.peer", slices.Concat(toHub(storeSubnets...), fromHub("store/main", "abc"))...),
		replace.each("aws_network_acl_rule.this", "store/in", "store/out"),
		replace.each("aws_security_group.this aws_vpc_security_group_egress_rule.this aws_lb_target_group.this", "customer_checkout"),
		replace.each("aws_vpc_security_group_ingress_rule.this", "customer_checkout/http/cidrs/10.0.0.0/16", "customer_checkout/ssh/services/bastion"),
		replace.each(perWebHost, webHosts("0123")...),
	)
	w.shows(p, `aws_subnet.this["store/app/a"]`, "cidr_block", `"10.0.128.0/23"`)
	w.shows(p, `aws_network_interface.host["customer_checkout/web-1"]`, "private_ips", `["10.0.128.4"]`)
}

// Were the misspelt attribute ignored, the rule would lose its only source and be destroyed.
func misspell(w workspace) {
	w.edit(yaml, "services: [bastion] }", "service: [bastion] }")
	w.refuses(`Did you mean "services"?`, "plan")
	w.edit(yaml, "service: [bastion] }", "services: [bastion] }")
}

// moto cannot give a subnet an IPv6 block, so only the VPC and the allocation are applied.
func planDualStack(w workspace) {
	w.edit(yaml, "  data:\n", "  data:\n    ipv6: true\n")
	w.does(w.plan("-target=stablekeys_subnet_allocation.ipv6"), update.each("aws_vpc.this", "data"), create.each("stablekeys_subnet_allocation.ipv6", "data"))
	w.run("apply", "plan")

	subnets := append(zoned("data/db", "abc"), "data/lake/a")
	p := w.plan()
	w.does(p, update.each("aws_subnet.this", subnets...))
	network, err := netip.ParsePrefix(w.text(p, `aws_vpc.this["data"]`, "ipv6_cidr_block"))
	ok(w.t, err)
	for i, key := range subnets {
		want := network.Masked().Addr().As16()
		want[7] = byte(i)
		w.shows(p, `aws_subnet.this["`+key+`"]`, "ipv6_cidr_block", `"`+netip.AddrFrom16(want).String()+`/64"`)
	}
}
