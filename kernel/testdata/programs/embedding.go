package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"sync"
)

type base struct {
	id   int
	Name string `json:"name"`
}

func (b base) describe() string { return fmt.Sprint("base ", b.id) }

func (b *base) rename(name string, more ...string) { b.Name = fmt.Sprint(name, more) }

type describer interface{ describe() string }

type middle struct {
	*base
	level int
}

type top struct {
	middle
	sync.Mutex `json:"-"`
	id         string
	Tags       []string `json:"tags,omitempty"`
}

func (t *top) describe() string { return "top " + t.id + " of " + t.middle.describe() }

type wrapper struct {
	describer
	error
	int
}

type renamed = base

type viaAlias struct{ renamed }

type copyOf base

type logged struct {
	bytes.Buffer
	lines int
}

func (l *logged) say(s string) (int, error) { l.lines++; return l.WriteString(s) }

func two() (string, string) { return "a", "b" }

func fresh() top { return top{middle: middle{&base{7, "seven"}, 2}, id: "t"} }

func main() {
	t := &top{middle: middle{base: &base{id: 1, Name: "one"}, level: 3}, id: "T"}
	t.Lock()
	t.base.id++
	t.level += t.middle.id
	t.Unlock()
	t.rename("uno", "x", "y")
	fmt.Println(t.describe(), t.base.describe(), t.level, t.Name)
	t.rename(two())
	text, err := json.Marshal(t)
	fmt.Println(string(text), err)
	var back base
	fmt.Println(json.Unmarshal([]byte(`{"name":"n","id":5}`), &back), back)
	w := wrapper{describer: t, int: 4}
	fmt.Println(w.describe(), w.error == nil, w.int)
	for _, d := range []any{t, *t.base, w, t.middle, 3, viaAlias{}} {
		switch d := d.(type) {
		case base:
			fmt.Printf("%T %+v\n", d, d)
		case describer:
			fmt.Printf("%T %s\n", d, d.describe())
		default:
			fmt.Printf("%T\n", d)
		}
	}
	v := viaAlias{renamed{id: 9}}
	fmt.Printf("%+v %d\n", v, v.renamed.id)
	c := copyOf{id: 8}
	fmt.Printf("%+v %s %d\n", c, base(c).describe(), (*base)(&c).id)
	method, expression := t.describe, base.describe
	fmt.Println(method(), expression(back), describer.describe(w))
	var l logged
	l.say("hello")
	fmt.Println(l.String(), l.lines, fresh().level, fresh().base.id, fresh().middle.describe())
	byName := map[string]base{"k": {3, "three"}}
	fmt.Println(byName["k"].id, byName["k"].describe())
}
