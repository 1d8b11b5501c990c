package explore

// rollEnumerator goes through every result of the rolls in one expression, as long as those are few.
type rollEnumerator struct {
	most         uint64 // results in all
	digits, tops []int64
	used         int
}

// roll gives a result from 0 to top.
func (o *rollEnumerator) roll(top uint64) (int64, bool) {
	room := o.most
	for _, earlier := range o.tops[:o.used] {
		room /= uint64(earlier + 1)
	}
	if top >= room {
		return 0, false
	}
	o.used++
	if o.used > len(o.digits) {
		o.digits, o.tops = append(o.digits, 0), append(o.tops, int64(top))
	}
	return o.digits[o.used-1], true
}

// turn moves on to the next results. After the last it gives false, and is ready for another expression.
func (o *rollEnumerator) turn() bool {
	o.used = 0
	for last := len(o.digits) - 1; last >= 0; last-- {
		o.digits[last]++
		if o.digits[last] <= o.tops[last] {
			return true
		}
		o.digits, o.tops = o.digits[:last], o.tops[:last]
	}
	return false
}
