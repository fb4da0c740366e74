package group

import (
	"reflect"
	"testing"
)

func TestItemsKeepTheirOrder(t *testing.T) {
	items, initial := []string{"web", "db", "worker", "api", "dns"}, func(item string) byte { return item[0] }

	byName := map[byte][]string{'w': {"web", "worker"}, 'd': {"db", "dns"}, 'a': {"api"}}
	if got := By(items, initial); !reflect.DeepEqual(got, byName) {
		t.Errorf("By gives %v, want %v", got, byName)
	}
	inOrder := [][]string{{"web", "worker"}, {"db", "dns"}, {"api"}}
	if got := InOrder(items, initial); !reflect.DeepEqual(got, inOrder) {
		t.Errorf("InOrder gives %v, want %v", got, inOrder)
	}
}
