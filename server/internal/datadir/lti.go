package datadir

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
)

func (d Dir) ltiKeyFile() string { return d.join("lti.key") }

// LTIKey returns the key by which learning platforms know the server, which is made on first use.
// The folder must be claimed.
func (d Dir) LTIKey() (*rsa.PrivateKey, error) {
	text, err := os.ReadFile(d.ltiKeyFile())
	if errors.Is(err, fs.ErrNotExist) {
		key, err := rsa.GenerateKey(rand.Reader, 2048)
		if err != nil {
			return nil, err
		}
		text := pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)})
		return key, d.keepSecret(d.ltiKeyFile(), text)
	}
	if err != nil {
		return nil, err
	}
	if block, _ := pem.Decode(text); block != nil {
		if key, err := x509.ParsePKCS1PrivateKey(block.Bytes); err == nil {
			return key, nil
		}
	}
	return nil, fmt.Errorf("%s is damaged: restore it, or delete it to have a new one made", d.ltiKeyFile())
}
