import{a as o}from"./chunk-J44P2K7W.js";import"./chunk-KJ5CYZEJ.js";import"./chunk-JVIW7GW5.js";export{o as TakeHomeDialog};
