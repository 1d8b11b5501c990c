package ellipsis_test

import (
	"fmt"

	"github.com/plotloom/plotloom/internal/ellipsis"
)

func Example() {
	fmt.Println(ellipsis.Truncate("吾輩は猫", 4), ellipsis.Truncate("吾輩は猫", 3))
	fmt.Println(ellipsis.FirstLine("one\ntwo", 20), ellipsis.FirstLine("one\ntwo", 2))
	// Output:
	// 吾輩は猫 吾輩は…
	// one… on…
}
