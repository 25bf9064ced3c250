//! Addresses, and name lookup off the loop.

use crate::budget;
use crate::event_loop::blocking::unblock;
use alloc::{string::String, vec, vec::Vec};
use std::io::{self, ErrorKind};
use std::net::{self, IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6};

/// What a socket can bind or connect to: the same types as for `std::net::ToSocketAddrs`. A name
/// is looked up on another thread.
///
/// ```
/// use coro_runtime::{block_on, net::TcpListener};
///
/// let listener = block_on(TcpListener::bind(("localhost", 0))).unwrap();
/// assert!(listener.local_addr().unwrap().ip().is_loopback());
/// ```
pub trait ToSocketAddrs {
    #[doc(hidden)]
    fn to_target(&self) -> Target;
}

pub enum Target {
    Address(SocketAddr),
    Addresses(Vec<SocketAddr>),
    NameWithPort(String),
    NameAndPort(String, u16),
}

impl Target {
    /// Gives the first success of `attempt`, or its last error.
    pub(super) async fn try_each<T, F>(self, attempt: impl Fn(SocketAddr) -> F) -> io::Result<T>
    where
        F: Future<Output = io::Result<T>>,
    {
        core::future::poll_fn(budget::charge).await;
        let addresses = match self {
            Self::Address(address) => vec![address].into_iter(),
            Self::Addresses(addresses) => addresses.into_iter(),
            Self::NameWithPort(name) => unblock(move || net::ToSocketAddrs::to_socket_addrs(&name))?.await?,
            Self::NameAndPort(name, port) => {
                unblock(move || net::ToSocketAddrs::to_socket_addrs(&(name, port)))?.await?
            }
        };
        let mut last_error = None;
        for address in addresses {
            match attempt(address).await {
                Ok(socket) => return Ok(socket),
                Err(error) => last_error = Some(error),
            }
        }
        Err(last_error.unwrap_or_else(|| io::Error::new(ErrorKind::InvalidInput, "there is no address to try")))
    }
}

macro_rules! literal_addresses {
    ($($Address:ty),*) => {$(
        impl ToSocketAddrs for $Address {
            fn to_target(&self) -> Target {
                Target::Address(SocketAddr::from(*self))
            }
        }
    )*};
}

literal_addresses!(SocketAddr, SocketAddrV4, SocketAddrV6, (IpAddr, u16), (Ipv4Addr, u16), (Ipv6Addr, u16));

impl ToSocketAddrs for [SocketAddr] {
    fn to_target(&self) -> Target {
        Target::Addresses(self.into())
    }
}

impl ToSocketAddrs for str {
    fn to_target(&self) -> Target {
        self.parse().map_or_else(|_| Target::NameWithPort(self.into()), |address: SocketAddr| address.to_target())
    }
}

impl ToSocketAddrs for (&str, u16) {
    fn to_target(&self) -> Target {
        let (host, port) = *self;
        host.parse().map_or_else(|_| Target::NameAndPort(host.into(), port), |ip: IpAddr| (ip, port).to_target())
    }
}

impl ToSocketAddrs for String {
    fn to_target(&self) -> Target {
        self.as_str().to_target()
    }
}

impl ToSocketAddrs for (String, u16) {
    fn to_target(&self) -> Target {
        (self.0.as_str(), self.1).to_target()
    }
}

impl<T: ToSocketAddrs + ?Sized> ToSocketAddrs for &T {
    fn to_target(&self) -> Target {
        T::to_target(self)
    }
}
