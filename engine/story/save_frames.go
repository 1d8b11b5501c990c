package story

import (
	"cmp"
	"maps"
	"slices"

	"github.com/plotloom/plotloom/internal/content"
	"github.com/plotloom/plotloom/internal/ir"
	"github.com/plotloom/plotloom/internal/stepref"
)

// This file saves the sequences under way, and loads their params and what their menus have gathered.

// saveFrames is told whether the last frame has given its output.
func (s *Story) saveFrames(frames []frame, hasShown bool) (all []stepref.Frame) {
	for i, f := range frames {
		in, isCaller := s.program.at(f.pc), i < len(frames)-1
		saved := stepref.Frame{Sequence: in.Sequence.Name, Begun: hasShown, Params: f.params.byName(in.Sequence)}
		if isCaller {
			saved.Begun = in.Op == ir.OpCall || in.Op == ir.OpMenu // or else a load found its call gone
		}
		step := in.Step
		if step != nil && step.Verb == content.VerbOffer {
			step = step.Parent
		}
		if step != nil {
			saved.Step = new(s.program.refs.To(step))
		}
		if isCaller && (in.Op == ir.OpOffer || in.Op == ir.OpGathered) {
			saved.In, saved.Chosen = new(s.saveOffer(in)), in.Op == ir.OpGathered
		}
		if step != in.Step || in.Op == ir.OpMenu || in.Op == ir.OpGather || in.Op == ir.OpOffer || saved.Chosen {
			saved.Menu, saved.Gathered = true, s.saveGathered(&f, step)
		}
		all = append(all, saved)
	}
	return all
}

// saveOffer names an OpOffer or its OpGathered.
func (s *Story) saveOffer(in *ir.Instruction) stepref.Offer {
	if in.Step.Verb == content.VerbOffer {
		return stepref.Offer{Step: new(s.program.refs.To(in.Step))}
	}
	return stepref.Offer{Topic: in.Target.Name}
}

// saveGathered also lists the offers that have set nothing aside, so that a load can tell those that a patch adds.
func (s *Story) saveGathered(f *frame, choose *content.Step) (all []stepref.Offer) {
	here := s.program.at(f.pc)
	hasHadTurn := here.Op != ir.OpGather && here.Op != ir.OpGathered
	for _, at := range s.program.lowered.Offers(choose) {
		offer := s.program.at(at)
		i, isListed := f.gatheredAt(offer.Else)
		hasHadTurn = hasHadTurn && at != f.pc && (here.Op != ir.OpGuard || at != here.Next)
		if !isListed && !hasHadTurn {
			continue
		}
		saved := s.saveOffer(offer)
		if isListed {
			saved.Frames = s.saveFrames(f.gathered[i].frames, true)
		}
		all = append(all, saved)
	}
	return all
}

// loadParams gives a call of a sequence those of a saved frame's params that it has, and can hold.
func (l *restorer) loadParams(saved stepref.Frame, named *content.Sequence) params {
	loaded := l.program.defaults[named.Index]
	loaded.values = slices.Clone(loaded.values)
	for name, value := range saved.Params {
		if param := named.Param(l.program.project.Renamed.Param(saved.Sequence, name)); param != nil {
			if value, fits := l.program.project.Renamed.Value(value).As(param.Ref.Type); fits {
				loaded.values[param.Index-loaded.firstSlot] = value
			}
		}
	}
	return loaded
}

// reportParams tells once of each param that is gone or has another type, however many calls had it.
func (l *restorer) reportParams(saved stepref.Frame, movedTo *content.Sequence) {
	for _, name := range slices.Sorted(maps.Keys(saved.Params)) {
		current := l.program.project.Renamed.Param(saved.Sequence, name)
		param := movedTo.Param(current)
		if param == nil {
			param = l.recalled.Sequence(saved.Sequence).Param(current)
		}
		if subject := saved.Sequence + "." + name; param == nil {
			l.loseOnce(VariableGone, "The param “%s” is gone.", subject)
		} else if _, fits := saved.Params[name].As(param.Ref.Type); !fits {
			l.loseOnce(VariableReset, "The param “%s” is of another type, and has its default again.", subject)
		}
	}
}

func (l *restorer) loseOnce(code LossCode, format, subject string) {
	if !slices.ContainsFunc(l.lost, func(loss Loss) bool { return loss.Code == code && loss.Subject == subject }) {
		l.lose(code, format, subject)
	}
}

// loadMenu completes a frame that has been put at an OpMenu. isFound says that this is the saved frame's own menu.
// It leaves the frame at Nowhere if the play is not to come back to it.
func (l chain) loadMenu(f *frame, i int, isFound, hasCallee bool) {
	saved, choose := l.saved[i], l.program.at(f.pc).Step
	if !isFound {
		saved = stepref.Frame{}
	}
	offers := l.offersOf(choose)
	for _, offer := range saved.Gathered {
		l.loadGathered(f, offers.find(offer), offer, l.room-i-1)
	}
	if saved.In == nil {
		if !saved.Begun {
			f.pc = l.startOf(choose, f.pc)
		}
		return
	}
	switch at := offers.find(*saved.In); {
	case at != ir.Nowhere && hasCallee && !saved.Chosen:
		f.pc = at
	case at != ir.Nowhere && saved.Chosen:
		f.pc = l.program.at(at).Else
		if next := l.program.at(f.pc).Next; next == ir.Nowhere || !hasCallee {
			f.pc = next
		}
	case saved.Chosen && !choose.Repeat:
		f.pc = l.address(stepref.Following(choose))
		if l.program.at(f.pc).Op == ir.OpMenu {
			f.pc = l.startOf(l.program.at(f.pc).Step, f.pc)
		}
	default:
		l.loadGathered(f, at, stepref.Offer{}, 0)
		f.pc = l.startOf(choose, f.pc)
	}
}

// loadGathered adds what an offer had set aside, as long as that still comes to a menu.
func (l *restorer) loadGathered(f *frame, offer ir.Address, saved stepref.Offer, room int) {
	if offer == ir.Nowhere {
		return // its options are gone, as a menu's own may be
	}
	arm := l.program.at(offer).Else
	if _, isListed := f.gatheredAt(arm); isListed {
		return
	}
	losses := len(l.lost)
	frames, isSame := chain{l, saved.Frames, nil, room}.load()
	if isSame && l.program.at(frames[len(frames)-1].pc).Op == ir.OpMenu {
		f.addGathered(&suspended{arm, frames})
		return
	}
	f.addGathered(&suspended{arm: arm})
	l.lost = l.lost[:losses] // they say where the play goes on, which it does not
	if saved.Frames != nil {
		l.loseOnce(StepGone, "The menu of “%s” is gone, so its options are left out until they are gathered again.",
			saved.Frames[len(saved.Frames)-1].Sequence)
	}
}

// startOf gives the OpGather of a choose or, if it has none, its menu.
func (l *restorer) startOf(choose *content.Step, menu ir.Address) ir.Address {
	return cmp.Or(l.program.lowered.Gather[choose], menu)
}

// gatherNewOffers has the pending menu run the offers that it has gained since the save.
func (l *restorer) gatherNewOffers() {
	if in := l.program.at(l.pc); in.Op == ir.OpMenu && len(l.gathered) < len(l.program.lowered.Offers(in.Step)) {
		l.pc = l.startOf(in.Step, l.pc)
	}
}

// offerIndex has the OpOffers of a choose.
type offerIndex struct {
	recalled *stepref.Recalled
	byStep   map[*content.Step]ir.Address
	byTopic  map[*content.Sequence]ir.Address
}

func (l *restorer) offersOf(choose *content.Step) offerIndex {
	x := offerIndex{l.recalled, map[*content.Step]ir.Address{}, map[*content.Sequence]ir.Address{}}
	for _, at := range l.program.lowered.Offers(choose) {
		if offer := l.program.at(at); offer.Step == choose {
			x.byTopic[l.program.project.Destination(offer.Target)] = at
		} else {
			x.byStep[offer.Step] = at
		}
	}
	return x
}

// find gives a saved offer's OpOffer, or Nowhere.
func (x offerIndex) find(saved stepref.Offer) ir.Address {
	if saved.Step == nil {
		return x.byTopic[x.recalled.Sequence(saved.Topic)]
	}
	return x.byStep[x.recalled.Match(*saved.Step).Step]
}
