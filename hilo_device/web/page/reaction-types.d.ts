interface View {
  reactions: string[]; // the faces that may be sent; none if the owner has turned them off
}
