import{a as o}from"./chunk-UUMT6V2J.js";import"./chunk-JGQ6NJZE.js";import"./chunk-D7PGWXE7.js";export{o as TakeHomeDialog};
