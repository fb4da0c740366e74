//go:build real

package integration

import (
	"strings"
	"testing"
)

func postgresqlWorkspace(t *testing.T) (workspace, database) {
	t.Helper()
	db := startPostgreSQL(t)
	return newWorkspace(t, "postgresql-roles", map[string]string{"TF_VAR_port": db.port}), db
}

func TestRolesByPrivilegeAndSchema(t *testing.T) {
	t.Parallel()
	const (
		withSchema = "postgresql_role.usage postgresql_grant.usage"
		perRole    = "postgresql_role.group postgresql_default_privileges.tables"
	)
	w, db := postgresqlWorkspace(t)

	p := w.change(
		create.each("postgresql_schema.this "+withSchema, "sales", "stock"),
		create.each(perRole, "sales_read", "sales_write", "stock_read", "stock_write"),
		create.each("postgresql_role.login", "reports", "loader"),
	)
	w.shows(p, `postgresql_role.login["loader"]`, "roles", `["stock_write"]`)
	db.run("create table sales.t (n int); create table stock.t (n int)")
	db.allows("reports", "read sales")
	db.allows("loader", "read stock, write stock")

	// A schema is added whose name sorts first, with a login, and another login gains access.
	logins := `logins = {
		auditor = { schema = "audit", access = "read" }
		reports = { schema = "sales", access = "write" }
		loader  = { schema = "stock", access = "write" }
	}`
	w.write("terraform.tfvars", `schemas = ["audit", "sales", "stock"]`+"\n"+logins)
	w.run("plan", "-refresh-only")
	w.does(w.plan("-target=postgresql_role.group"), create.each("postgresql_role.group", "audit_read", "audit_write"), create.each("postgresql_role.usage", "audit"))
	db.run("create schema audit")
	w.run("import", `postgresql_schema.this["audit"]`, "postgres.audit")
	w.change(
		// An imported schema has yet to be given the arguments that only its provider keeps.
		update.each("postgresql_schema.this", "audit"),
		create.each(withSchema, "audit"),
		create.each(perRole, "audit_read", "audit_write"),
		create.each("postgresql_role.login", "auditor"),
		update.each("postgresql_role.login", "reports"),
	)
	db.run("create table audit.t (n int)")
	db.allows("auditor", "read audit")
	db.allows("reports", "read sales, write sales")
	db.allows("loader", "read stock, write stock")

	w.edit("terraform.tfvars", `schema = "stock"`, `schema = "stokc"`)
	w.refuses(`"stokc"`, "plan")
}

// allows requires that a login can do just this to the table t of each schema, by trying all that it might.
func (db database) allows(login, want string) {
	db.t.Helper()
	var got []string
	for schema := range strings.FieldsSeq(db.run("select schemaname from pg_tables where tablename = 't' order by 1")) {
		for _, access := range []struct{ name, sql string }{
			{"read", "select * from " + schema + ".t"},
			{"write", "insert into " + schema + ".t values (1)"},
		} {
			if output, err := db.try(login, access.sql); err == nil {
				got = append(got, access.name+" "+schema)
			} else {
				says(db.t, output, "permission denied")
			}
		}
	}
	if strings.Join(got, ", ") != want {
		db.t.Errorf("%s can %q, want %s", login, got, want)
	}
}
