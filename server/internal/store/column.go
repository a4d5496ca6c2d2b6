package store

import (
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"time"
)

// Time reads a column of Unix milliseconds into t.
func Time(t *time.Time) sql.Scanner { return timeColumn{t} }

type timeColumn struct{ time *time.Time }

func (c timeColumn) Scan(value any) error {
	millis, ok := value.(int64)
	if !ok {
		return fmt.Errorf("a time is stored as %T", value)
	}
	*c.time = time.UnixMilli(millis).UTC()
	return nil
}

// JSON is a column that holds Of as JSON text. To be read, Of must be a pointer; NULL leaves it alone.
type JSON struct{ Of any }

// Value implements driver.Valuer.
func (j JSON) Value() (driver.Value, error) {
	text, err := json.Marshal(j.Of)
	return string(text), err
}

// Scan implements sql.Scanner.
func (j JSON) Scan(value any) error {
	switch text := value.(type) {
	case nil:
		return nil
	case string:
		return json.Unmarshal([]byte(text), j.Of)
	}
	return fmt.Errorf("JSON is stored as %T", value)
}
