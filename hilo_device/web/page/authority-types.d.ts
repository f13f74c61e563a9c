interface Notice {
  number: number;
  key: string;
  by: Person | null; // null if the table or its buttons did it
  about: Person | null;
}

interface View {
  notices: Notice[];
  asking: { id: string; place: number; byHost: boolean }[]; // phones that want a seat in play
  request?: { name: string | null; place: number | null } | null; // this phone's wait for a seat
}
