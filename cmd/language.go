package cmd

import (
	"cmp"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gamebook/gamebook/cmd/internal/course/translation"
)

// language is the value of --lang. The zero value is English.
type language string

func (l *language) addFlag(cmd *cobra.Command) {
	cmd.Flags().Var(l, "lang", "en, or zh for Simplified Chinese")
	languages := cobra.FixedCompletions([]string{translation.English, translation.Chinese}, cobra.ShellCompDirectiveNoFileComp)
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("lang", languages))
}

func (l *language) String() string { return cmp.Or(string(*l), translation.English) }

func (*language) Type() string { return "LANGUAGE" }

func (l *language) Set(text string) error {
	switch strings.ReplaceAll(strings.ToLower(text), "_", "-") {
	case "en", "en-gb", "en-us":
		*l = translation.English
	case "zh", "zh-cn", "zh-hans", "cn", "中文":
		*l = translation.Chinese
	default:
		return errors.New("it must be en or zh")
	}
	return nil
}

func (l *language) isEnglish() bool { return l.String() == translation.English }
