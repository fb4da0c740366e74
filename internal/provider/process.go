package provider

// TuneProcess sets up a process that does nothing but serve the provider.
func TuneProcess() {}
