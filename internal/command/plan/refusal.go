package plan

// A Refusal is a plan that failed.
type Refusal struct {
	Message string
	// About has the error for each instance that the engine blames.
	About map[string]string
}

func (r *Refusal) Error() string { return r.Message }
