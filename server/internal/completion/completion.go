// Package completion completes a kong command line in a shell. Kong has no completion of its own,
// so its model is mirrored in cobra, which writes the shells' scripts and answers their requests.
package completion

import (
	"fmt"
	"io"
	"slices"

	"github.com/alecthomas/kong"
	"github.com/spf13/cobra"
)

// Script writes what makes a shell ask the program for completions.
func Script(w io.Writer, app *kong.Application, shell string) error {
	root := mirror(app.Node)
	switch shell {
	case "bash":
		return root.GenBashCompletionV2(w, true)
	case "zsh":
		return root.GenZshCompletion(w)
	case "fish":
		return root.GenFishCompletion(w, true)
	}
	return fmt.Errorf("there is no completion for %s", shell)
}

// Requested reports whether the arguments are a script's request.
func Requested(args []string) bool {
	return len(args) > 0 && args[0] == cobra.ShellCompRequestCmd
}

// Answer answers a request.
func Answer(w io.Writer, app *kong.Application, args []string) error {
	root := mirror(app.Node)
	root.CompletionOptions.DisableDefaultCmd = true
	root.SetHelpCommand(&cobra.Command{Use: "--help", Short: "Show help."}) // cobra always offers one, and kong has no `help`
	root.SetOut(w)
	root.SetArgs(args)
	return root.Execute()
}

func mirror(node *kong.Node) *cobra.Command {
	command := &cobra.Command{
		Use: node.Name, Aliases: node.Aliases, Short: node.Help, Hidden: node.Hidden,
		Run: func(*cobra.Command, []string) {}, // cobra offers only commands that can run
		ValidArgsFunction: func(_ *cobra.Command, given []string, _ string) ([]string, cobra.ShellCompDirective) {
			return arguments(node.Positional, len(given))
		},
	}
	for _, flag := range node.Flags {
		if !flag.Hidden {
			addFlag(command, flag)
		}
	}
	for _, child := range node.Children {
		command.AddCommand(mirror(child))
	}
	return command
}

func addFlag(command *cobra.Command, flag *kong.Flag) {
	flags, short := command.PersistentFlags(), ""
	if flag.Short != 0 {
		short = string(flag.Short)
	}
	if flag.IsBool() {
		flags.BoolP(flag.Name, short, false, flag.Help)
		if flag.Tag.Negatable != "" {
			flags.Bool("no-"+flag.Name, false, "The opposite of --"+flag.Name+".")
		}
		return
	}
	flags.StringP(flag.Name, short, "", flag.Help)
	// This fails only for a flag that is unknown or has a function already.
	_ = command.RegisterFlagCompletionFunc(flag.Name, cobra.FixedCompletions(values(flag.Value)))
}

// arguments are the choices for the positional argument of the given index.
func arguments(positional []*kong.Positional, index int) ([]string, cobra.ShellCompDirective) {
	last := len(positional) - 1
	if index > last && (last < 0 || !positional[last].IsCumulative()) {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return values(positional[min(index, last)])
}

// values are an enumeration's, or else the shell's own choice of files.
func values(value *kong.Value) ([]string, cobra.ShellCompDirective) {
	if value.Enum == "" {
		return nil, cobra.ShellCompDirectiveDefault
	}
	return slices.DeleteFunc(value.EnumSlice(), func(choice string) bool { return choice == "" }), cobra.ShellCompDirectiveNoFileComp
}
