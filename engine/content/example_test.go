package content_test

import (
	"fmt"
	"testing/fstest"

	"github.com/plotloom/plotloom/engine/content"
)

func ExampleLoad() {
	folder := fstest.MapFS{"story.yaml": {Data: []byte(`
variables: {hero: Ada}
sequences:
  start:
    - say: Hello, {heor}.
`)}} // or os.DirFS, or an embed.FS
	project, err := content.Load(folder)
	if err != nil {
		panic(err)
	}
	fmt.Println(project.Playable(), project.Problems[0].Code)
	fmt.Println(project.Problems[0])
	// Output:
	// false unknown-name
	// story.yaml:5:20: “heor” is not a variable, and not a key that is granted or declared. Did you mean “hero”?
}
