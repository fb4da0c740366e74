# The names of these assets are what the Terraform and OpenTofu registries look for.
version: 2
project_name: terraform-provider-stablekeys

builds:
  - binary: "{{ .ProjectName }}_v{{ .Version }}"
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
    goos: [darwin, freebsd, linux, windows]
    goarch: ["386", amd64, arm, arm64]
    goarm: ["6"]
    # What is left is every platform that the Terraform registry recommends, and Windows on arm64.
    ignore:
      - { goos: darwin, goarch: "386" }
      - { goos: darwin, goarch: arm }
      - { goos: freebsd, goarch: arm }
      - { goos: freebsd, goarch: arm64 }
      - { goos: windows, goarch: arm }

archives:
  - formats: [zip]
    name_template: "{{ .ProjectName }}_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    files: [LICENSE]

checksum:
  algorithm: sha256
  name_template: "{{ .ProjectName }}_{{ .Version }}_SHA256SUMS"
  extra_files: &manifest
    - glob: terraform-registry-manifest.json
      name_template: "{{ .ProjectName }}_{{ .Version }}_manifest.json"

signs:
  - artifacts: checksum
    args: [--batch, --local-user, "{{ .Env.GPG_FINGERPRINT }}", --output, "${signature}", --detach-sign, "${artifact}"]

# scripts/release publishes the draft once it has verified it.
release:
  draft: true
  replace_existing_draft: true
  extra_files: *manifest

# An engine does not pick a prerelease unless it is asked for by name, so a snapshot has a plain version too.
snapshot:
  version_template: "{{ .Env.SNAPSHOT_VERSION }}"

changelog:
  disable: true
