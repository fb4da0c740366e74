package report

import (
	"fmt"
	"os"
	"time"

	"github.com/mattn/go-isatty"
)

// Progress shows a message with the seconds that pass, until stop is called. It shows nothing but on a terminal.
func Progress(message string) (stop func()) {
	if !isatty.IsTerminal(os.Stderr.Fd()) || os.Getenv("TERM") == "dumb" {
		return func() {}
	}
	const clearLine = "\r\x1b[K"
	done, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		for seconds := 0; ; seconds++ {
			fmt.Fprintf(os.Stderr, "%s%s... %d s", clearLine, message, seconds)
			select {
			case <-done:
				fmt.Fprint(os.Stderr, clearLine)
				return
			case <-time.After(time.Second):
			}
		}
	}()
	return func() {
		close(done)
		<-stopped
	}
}
