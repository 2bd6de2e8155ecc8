package shell

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
)

// Operands are the arguments that are not options.
func (c Command) Operands() []string {
	return slices.DeleteFunc(slices.Clone(c.Args[1:]), func(arg string) bool { return strings.HasPrefix(arg, "-") })
}

// HasFlag reports whether a one-letter option is given, alone or in a group.
func (c Command) HasFlag(letter rune) bool {
	return slices.ContainsFunc(c.Args[1:], func(arg string) bool {
		return strings.HasPrefix(arg, "-") && !strings.HasPrefix(arg, "--") && strings.ContainsRune(arg, letter)
	})
}

// output is what a command prints, where its arguments and input settle that.
func output(c Command, stdin string) string {
	args := c.Args[1:]
	switch name := c.Name(); {
	case name == "echo":
		return echo(args)
	case name == "printf":
		return printf(args)
	case name == "tee", name == "cat" && len(c.Operands()) == 0:
		return stdin
	case name == "pwd":
		return c.Dir + "\n"
	case name == "dirname" && len(args) == 1:
		return path.Dir(args[0]) + "\n"
	case name == "basename" && len(args) > 0:
		return strings.TrimSuffix(path.Base(args[0]), strings.Join(args[1:], "")) + "\n"
	case slices.Contains([]string{":", "cd", "mkdir", "rm", "set", "touch", "true"}, name):
		return ""
	}
	return Unknown
}

func echo(args []string) string {
	flags := ""
	for len(args) > 0 && len(args[0]) > 1 && args[0][0] == '-' && strings.Trim(args[0][1:], "neE") == "" {
		flags, args = flags+args[0], args[1:]
	}
	text := strings.Join(args, " ")
	if strings.Contains(flags, "e") {
		text = backslashes(text)
	}
	if strings.Contains(flags, "n") {
		return text
	}
	return text + "\n"
}

func printf(args []string) string {
	if len(args) > 0 && args[0] == "--" {
		args = args[1:]
	}
	if len(args) == 0 || args[0] == "-v" || padsWidely(args[0]) {
		return Unknown
	}
	var out strings.Builder
	// The format is reused until the arguments run out.
	for format, args := args[0], args[1:]; out.Len() <= maxScript; {
		text, used, err := expand.Format(&expand.Config{}, format, args)
		if err != nil {
			break
		}
		out.WriteString(text)
		if args = args[used:]; used == 0 || len(args) == 0 {
			return out.String()
		}
	}
	return Unknown
}

// padsWidely reports whether a format has a field wider than 999, by which a short script could fill memory.
func padsWidely(format string) bool {
	return slices.ContainsFunc(strings.Split(format, "%")[1:], func(field string) bool {
		return len(field)-len(strings.TrimLeft(field, "+- 0123456789")) > 3
	})
}
