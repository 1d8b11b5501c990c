package story

// LossCode names a kind of thing that a load can lose.
type LossCode string

// The codes.
const (
	VariableGone  LossCode = "variable_gone"
	VariableReset LossCode = "variable_reset" // it cannot hold the saved value
	KeyDropped    LossCode = "key_dropped"
	NodeGone      LossCode = "node_gone"
	RanksGone     LossCode = "ranks_gone"
	SequenceGone  LossCode = "sequence_gone" // with its visits
	MarkLost      LossCode = "mark_lost"     // what was used up may come again
	VaryReset     LossCode = "vary_reset"
	StepGone      LossCode = "step_gone"   // the play goes on nearby
	StepUnsure    LossCode = "step_unsure" // the same, where the step may be one of several
	CallerGone    LossCode = "caller_gone"
	ChainEnded    LossCode = "chain_ended"
)

// Loss is one thing that did not carry over from a save.
type Loss struct {
	Code    LossCode `json:"code"`
	Message string   `json:"message"`
	// Subject names the variable, the step or whatever else is lost. It is the same for all saves that lose that.
	Subject string `json:"-"`
}

func (l Loss) String() string { return l.Message }

// Messages gives the sentence of each loss.
func Messages(losses []Loss) (messages []string) {
	for _, loss := range losses {
		messages = append(messages, loss.Message)
	}
	return messages
}
