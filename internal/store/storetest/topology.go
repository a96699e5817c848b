package storetest

import (
	"net"
	"slices"
	"strconv"
	"testing"

	"leapfrog/internal/store"
	"leapfrog/internal/store/redis"
)

// Watched is a primary, its replica, and the sentinel that watches them. Kill
// or freeze the primary to cause a failover.
type Watched struct{ Primary, Replica, Sentinel *Server }

// StartSentinel returns once the sentinel is able to fail over.
func StartSentinel(t testing.TB) Watched {
	t.Helper()
	w := Watched{Primary: StartRedis(t)}
	host, port, _ := net.SplitHostPort(w.Primary.Addr)
	w.Replica = StartRedis(t, "replicaof "+host+" "+port)
	w.Replica.Await("master_link_status:up", "INFO", "replication")
	w.Primary.Await("state=online", "INFO", "replication")
	w.Sentinel = start(t, []string{"--sentinel"}, []string{
		"sentinel monitor leapfrog " + host + " " + port + " 1",
		"sentinel down-after-milliseconds leapfrog 1500",
		"sentinel failover-timeout leapfrog 3000",
	})
	w.Sentinel.Await("master-link-status ok", "SENTINEL", "REPLICAS", "leapfrog")
	return w
}

// Config says how to reach whichever server is the primary.
func (w Watched) Config() redis.Config {
	return redis.Config{URL: w.Sentinel.URL() + "?master_name=leapfrog", Mode: redis.Sentinel}
}

// Nodes are the three primaries of a Redis Cluster.
type Nodes [3]*Server

// StartCluster returns once every node serves its third of the slots.
func StartCluster(t testing.TB) Nodes {
	t.Helper()
	const slots = 16384
	var nodes Nodes
	for i := range nodes {
		n := StartRedis(t, "cluster-enabled yes")
		n.Do("CLUSTER", "SET-CONFIG-EPOCH", strconv.Itoa(i+1))
		n.Do("CLUSTER", "ADDSLOTSRANGE", strconv.Itoa(i*slots/len(nodes)), strconv.Itoa((i+1)*slots/len(nodes)-1))
		for _, other := range nodes[:i] {
			host, port, _ := net.SplitHostPort(other.Addr)
			n.Do("CLUSTER", "MEET", host, port)
		}
		nodes[i] = n
	}
	for _, n := range nodes {
		n.Await("cluster_state:ok", "CLUSTER", "INFO")
	}
	return nodes
}

// Config says how to reach the cluster.
func (n Nodes) Config() redis.Config {
	return redis.Config{URL: n[0].URL() + "?addr=" + n[1].Addr + "&addr=" + n[2].Addr, Mode: redis.Cluster}
}

// Replicate gives a replica to the node that holds a space.
func (n Nodes) Replicate(t testing.TB, space string) *Server {
	t.Helper()
	if _, err := Open(t, n.Config()).Commit(t.Context(), store.Commit{Space: space, Puts: []store.Put{{Name: "first"}}}); err != nil {
		t.Fatal(err)
	}
	primary := n[slices.IndexFunc(n[:], func(s *Server) bool { return s.Do("KEYS", "*:records:"+space) != "[]" })]
	replica, id := StartRedis(t, "cluster-enabled yes"), primary.Do("CLUSTER", "MYID")
	host, port, _ := net.SplitHostPort(primary.Addr)
	replica.Do("CLUSTER", "MEET", host, port)
	replica.Await(id, "CLUSTER", "NODES")
	replica.Do("CLUSTER", "REPLICATE", id)
	primary.Await("state=online", "INFO", "replication")
	return replica
}
